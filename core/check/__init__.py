"""Random games that test a game against its contract. `tabletui check` runs them."""
