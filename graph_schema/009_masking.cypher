// Finding secrets takes a model, so this only marks the namespaces. app/memory/masking.py masks them before the API
// starts, or before a restore ends.
MATCH (n:Namespace) WHERE n.restoring OR NOT EXISTS { MATCH (f:Format) WHERE f.version >= 9 }
SET n.unmasked = true;
