#!/bin/sh
vitest run --globals --reporter=junit --outputFile=report.xml
