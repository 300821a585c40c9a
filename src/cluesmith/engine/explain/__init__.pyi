from .step_builder import immediate_steps as immediate_steps
