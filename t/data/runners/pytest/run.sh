#!/bin/sh
pytest-3 -q -p no:cacheprovider --junitxml=report.xml
