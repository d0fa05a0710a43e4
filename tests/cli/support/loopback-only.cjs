// Loaded into every Node process of a command under test. It records the host of each connection,
// and stops one that would leave this computer before any name is looked up.
const { appendFileSync } = require("node:fs");
const { Socket } = require("node:net");

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const named = typeof first === "object" ? first.host : typeof second === "string" && second;
  const host = named || "localhost";
  appendFileSync(process.env.CONNECTIONS_FILE, `${host}\n`);
  if (host !== "localhost" && host !== "127.0.0.1") throw new Error(`A test may not connect to ${host}.`);
  return connect.apply(this, args);
};
