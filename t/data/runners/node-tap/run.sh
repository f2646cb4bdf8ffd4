#!/bin/sh
node --require ./globals.js --test-reporter=tap test/sums.test.js
