"""Every sentence, from one catalog per language."""
