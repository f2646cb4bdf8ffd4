#!/bin/sh
node --require ./globals.js --test-reporter=junit test/sums.test.js >report.xml
