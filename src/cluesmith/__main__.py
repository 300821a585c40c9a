"""`python -m cluesmith`."""

from cluesmith.cli import main

main()
