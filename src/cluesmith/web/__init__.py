"""The workbench: a page that shows the server's drawings, and the verbs that it asks for."""
