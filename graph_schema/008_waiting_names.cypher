CREATE INDEX claim_waits IF NOT EXISTS FOR (c:Claim) ON (c.namespace, c.waits);
