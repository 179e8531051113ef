// What left the machine?
// The latest requests to outside sources, each with the claims for which it was sent.
WITH 'default' AS namespace
MATCH (r:Request {namespace: namespace})
WITH r ORDER BY r.at DESC LIMIT 100
RETURN r.at AS at, r.source AS source, r.url AS url, r.outcome AS outcome,
       COLLECT { MATCH (c:Claim {namespace: r.namespace}) WHERE c.id IN r.claim_ids RETURN c.text } AS claims
