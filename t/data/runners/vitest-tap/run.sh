#!/bin/sh
vitest run --globals --reporter=tap
