"""Which moves to take, and in what order: a file for each verb that needs a route."""
