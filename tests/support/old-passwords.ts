/** Too short for a new password, and not in ASCII. */
export const oldPassword = "Kɔfi12";

/** Its bcrypt hashes at cost 4, made by libxcrypt, so that the shop's library is not checked against itself. */
export const oldHashes = [
  "$2a$04$abcdefghijklmnopqrstuuY.XdnpWjELkEUzkYHAaLOF7jSZKlzyO",
  "$2b$04$abcdefghijklmnopqrstuuY.XdnpWjELkEUzkYHAaLOF7jSZKlzyO",
  "$2y$04$abcdefghijklmnopqrstuuY.XdnpWjELkEUzkYHAaLOF7jSZKlzyO",
];
