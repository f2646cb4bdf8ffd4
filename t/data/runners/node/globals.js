const { describe, it } = require("node:test");

Object.assign(globalThis, { describe, it });
