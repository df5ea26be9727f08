"""Plans: their form, the checker that replays them, and their notations."""
