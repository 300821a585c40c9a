from .deep import deep_findings as deep_findings
from .template import template_findings as template_findings
