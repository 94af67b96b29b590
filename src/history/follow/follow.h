/* follow.h: finds a line of one version of a file in another. Equal text is not the same statement,
 * so it goes from the outside in: the file, then the member of a class, then the line among that
 * member's lines. Only trees are compared, so the two versions need not be related by commits. */
#pragma once

#include "history/git/state.h"

/* The function, property or initializer of a named class, or of the file, that holds the line, with
 * all the lambdas and local classes in it. Else the class; NULL outside any. */
const declaration *member_at(const source *src, int32_t line);
/* That member in another version of its file, renamed or not; NULL if it has gone. */
const declaration *member_counterpart(const source *old_src, const declaration *old,
                                      const source *later_src, arena *a);
/* The members of `later_src` that have no name and signature of `old_src`. */
declaration_list members_added(const source *old_src, const source *later_src, arena *a);
/* The share of their lines of code that two members have in common, from 0 to 1. */
double member_likeness(const declaration *one, const declaration *other, arena *a);

/* The tokens of one line. */
typedef struct {
    token_range tokens;
    uint64_t hash;
    bool is_trivial; /* Such as `}` or `} else {`, which says little about where it stands. */
} code_line;
typedef LIST_OF(code_line) code_line_list;

code_line_list code_lines_of(token_range range, arena *a);

typedef struct {
    now_state state;
    int32_t line;          /* For NOW_GONE, that of the code which followed it; may be unknown. */
    bool is_rewrapped;     /* NOW_CHANGED only in where its lines break. */
    bool is_block_changed; /* The line opens a block, and other code is in that now. */
} line_fate;

/* Those between a token and its member, with local functions and anonymous classes' methods. */
size_t count_lambdas_around(const source *src, const token *t, const declaration *member);
/* What became of a line of `old` in `later`. */
line_fate follow_line(const source *old_src, const declaration *old, int32_t line,
                      const source *later_src, const declaration *later, arena *a);

/* `later` with blanks for thaw's markers, which fix nothing; lines and offsets stay. It is `later`
 * itself if `old` has markers too, or a formatter has spread them. */
const source *follow_past_markers(const source *old, const source *later, arena *a);

/* Today's path of a build's file; unknown if it has gone. */
slice follow_file(commit_files *build, slice path);
/* The files of classes that were added since the build, and that have this word in them. */
slice_list follow_added_files(commit_files *build, slice word, arena *a);
