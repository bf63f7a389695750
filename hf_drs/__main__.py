"""``python -m hf_drs`` is the ``hf-drs`` command."""

from hf_drs.cli.main import program

if __name__ == "__main__":
    program()
