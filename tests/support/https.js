// A second port for a test's site, with the TLS settings of an installed one.
import fs from "node:fs";

import { freePort, output } from "./system.js";

// Writes key.pem and a self-signed cert.pem for 127.0.0.1.
export function makeCertificate(folder) {
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1";
  return output("openssl", `${request} -keyout key.pem -out cert.pem`.split(" "), { cwd: folder });
}

// Call it before the site starts. Returns the address, whose certificate is self-signed.
export async function addHttps(site) {
  const port = await freePort();
  fs.mkdirSync(site.file("nginx"));
  await makeCertificate(site.file("nginx"));
  fs.writeFileSync(
    site.file("nginx/extra-https.conf"),
    `server {
      listen 127.0.0.1:${port} ssl http2;
      ssl_certificate cert.pem;
      ssl_certificate_key key.pem;
      include tls.conf;
      include site.conf;
    }`,
  );
  return `https://127.0.0.1:${port}`;
}
