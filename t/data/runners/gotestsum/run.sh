#!/bin/sh
gotestsum --rerun-fails --packages ./... --junitfile report.xml
