#!/bin/sh
# For a double click in the Finder, beside the program.
exec "$(dirname "$0")/cupmachine" open --share
