"""The games. No Django: frozen values in, frozen values out, and dice are passed in."""
