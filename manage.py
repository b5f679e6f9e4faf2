#!/usr/bin/env python
"""Django's commands, with this home's Postgres and Redis running around them."""

import os
import sys

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "openmobile_web.settings")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is not installed here. Run ./scripts/setup, then `. .venv/bin/activate`.")

    from apps.core.errors import InputError
    from openmobile_web.runtime.services import services

    try:
        with services():
            execute_from_command_line(sys.argv)
    except InputError as error:
        sys.exit(str(error))
