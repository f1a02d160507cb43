"""One module for each game, named by its id, and found without being listed.

Each has `ROUTES`, and `set_up(gm, owner, other)`, which plays until every route has something to act on and
returns those rows' ids by name. One of them must be "character", which belongs to `owner`.
"""
