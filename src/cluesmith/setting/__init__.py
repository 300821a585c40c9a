"""The verbs of a setter: generate, minimize and diagnose."""
