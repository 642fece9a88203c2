"""press-tab.py SHELL WORDS: types the words and a tab into a real shell, in share/, and prints the line that results."""
import os
import pty
import re
import signal
import sys

START = {
    "bash": (["bash", "--norc", "-i"], ". bash-completion/completions/wooly-provision"),
    "zsh": (["zsh", "-f", "-i"], "fpath=($PWD/zsh/site-functions $fpath); autoload compinit; compinit -u -D"),
}
command, setup = START[sys.argv[1]]
child, terminal = pty.fork()
if child == 0:
    os.execvpe(command[0], command, {"PATH": os.environ["PATH"], "TERM": "dumb", "HISTFILE": "/dev/null"})


def await_text(pattern):
    seen = ""
    while not (found := re.search(pattern, seen)):
        seen += os.read(terminal, 4096).decode()
    return found


signal.alarm(60)
os.write(terminal, f"{setup}; wooly-provision() {{ echo \"GOT\"\"<$*>\"; }}; PS1='REA''DY '\n".encode())
await_text("READY")
os.write(terminal, f"wooly-provision {sys.argv[2]}\t\n".encode())
print(await_text(r"GOT<(.*)>").group(1))
