// `lookup` holds a digest of the namespace with each form of the entity's names. No other index reads into a list.
CREATE FULLTEXT INDEX entity_lookup IF NOT EXISTS FOR (e:Entity) ON EACH [e.lookup]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

// A digest of a subject and one of its attributes, such as its home.
CREATE INDEX claim_attribute IF NOT EXISTS FOR (c:Claim) ON (c.namespace, c.attribute_key);
