/* rules.h: the rules in force, and the results of their examples. */
#pragma once

#include "classify/ruleset.h"
#include "text/style.h"

void render_rules_table(const styled_text *to, const rule_list *rules);
/* One rule's prose and its example. */
void render_rule_text(const styled_text *to, const rule *r);
void render_rule_json(buffer *out, const rule *r);

/* `fault` is unknown for an example that passed, which the text leaves out. */
void render_rule_check_text(const styled_text *to, const rule *r, slice fault);
void render_rule_check_json(buffer *out, const rule *r, slice fault);
