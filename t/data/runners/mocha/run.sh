#!/bin/sh
mocha --reporter xunit --reporter-option output=report.xml
