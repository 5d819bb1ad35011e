"""First on the path of every process that a test starts, since users have no pandas.

The tests install it for the manual's examples, and sqlite-utils would import it at every start.
"""

raise ImportError("pandas is not one of Kifuda's dependencies")
