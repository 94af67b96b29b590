/* kotlin_numbers.h: works out the N in a class name such as Repo$load$N. kotlinc counts, under each
 * name, the lambdas and objects and also things that the source does not always show. So a range
 * is set only where two of them hold anonymous objects, whose methods could be mistaken. */
#pragma once

#include "source/scan/scanner.h"

/* A local variable whose initializer is being searched. */
typedef struct variable {
    slice name;
    const struct variable *outer;
} variable;

/* Notes the variables that go into the name of its class. */
void kotlin_numbers_name(scanner *s, declaration *d, const variable *innermost);
/* Counts a lambda or an anonymous object that was just opened. */
void kotlin_numbers_assign(scanner *s, declaration *d);
/* Counts something in the current declaration that may take a number. */
void kotlin_numbers_skip(scanner *s, const variable *holder);
void kotlin_numbers_finish(scanner *s);
