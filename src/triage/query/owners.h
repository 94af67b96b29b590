/* owners.h: a repository's CODEOWNERS file, as GitHub reads it, with GitLab's sections. */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef struct {
    slice path;   /* Unknown if there is none. */
    slice prefix; /* Of the root within its repository: "android/", or empty. */
    LIST_OF(struct owner_rule) rules;
} code_owners;

/* `root` may lie below the top of the repository. A line that GitHub would skip gets a note. */
bool owners_load(code_owners *out, const char *root, slice_list *notes, arena *a, thaw_error *err);
slice_list owners_of(const code_owners *owners, slice path, arena *a); /* Relative to the root. */

/* "@acme/storage" answers to "acme/storage" and to "storage", and no owner at all to "none". */
bool owners_include(const slice_list *owners, slice wanted);
/* A usage error unless some rule names that owner, or it is "none". */
bool owners_check(const code_owners *owners, slice wanted, thaw_error *err);
