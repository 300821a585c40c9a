"""A process run as a terminal runs it: Ctrl-C reaches it and all of its workers."""

import os
import signal
import subprocess


def foreground(command, sigint=signal.SIG_DFL, **options):
    return subprocess.Popen(
        command,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, sigint),
        **options,
    )


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)
