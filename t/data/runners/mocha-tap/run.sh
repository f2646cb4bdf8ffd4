#!/bin/sh
mocha --reporter tap
