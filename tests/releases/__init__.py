"""What each release stored and answered, and the tests that hold later code to it."""
