CREATE CONSTRAINT request_key IF NOT EXISTS FOR (request:Request) REQUIRE (request.namespace, request.id) IS UNIQUE;
CREATE INDEX request_time IF NOT EXISTS FOR (request:Request) ON (request.namespace, request.at);
CREATE CONSTRAINT meter_key IF NOT EXISTS FOR (meter:Meter) REQUIRE meter.name IS UNIQUE;
CREATE CONSTRAINT privacy_rule_key IF NOT EXISTS FOR (rule:PrivacyRule) REQUIRE (rule.namespace, rule.id) IS UNIQUE;
CREATE INDEX privacy_rule_namespace IF NOT EXISTS FOR (rule:PrivacyRule) ON (rule.namespace);
CREATE INDEX memory_speaker IF NOT EXISTS FOR (m:Memory) ON (m.namespace, m.speaker);
