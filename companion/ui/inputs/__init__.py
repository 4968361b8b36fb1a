"""The ways in which moves reach the table screen. `registry` lists them."""
