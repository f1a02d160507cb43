"""The table screen: what everyone may see, large, behind a link that needs no seat."""
