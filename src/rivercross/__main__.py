from rivercross.cli import main

main(prog_name="rivercross")
