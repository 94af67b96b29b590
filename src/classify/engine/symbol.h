/* symbol.h: the plain name behind a frame, however the unwinder or the compiler spelled it. */
#pragma once

#include "base/buffer.h"
#include "stack/frame.h"

typedef struct {
    char text[160];
} symbol_storage;

/* "a::B::c" of "void a::B::c<int>(long)" or of "_ZN1a1B1cEl". It may point into `storage`. */
slice symbol_function(slice symbol, symbol_storage *storage);
/* For a reader: also "a::B::~B" or "a::B::operator==". False, with nothing added, if the symbol is
 * not mangled or has no scope that can be read. */
bool symbol_add_demangled(buffer *out, slice symbol);
/* Is it of the C++ standard library, which is compiled into whatever uses it? */
bool symbol_is_standard(slice symbol);

/* The class and method of a Java frame, or of a native one that stands for a Java method, as in
 * dumps that have no managed stacks. False for any other frame. */
bool symbol_java_name(const frame *f, slice *class_name, slice *method);

/* Did R8 or ProGuard make up the name of this Java frame's class, or of its class or its method? */
bool has_minified_class(const frame *f);
bool has_minified_name(const frame *f);

/* Undoes what javac, kotlinc and D8 add to a name in the source: appends "a.b.Store.save",
 * "a.b.Cart.sync$lambda" or "a.b.Cart$anonymous.onClick". */
void site_java_add(buffer *out, slice class_name, slice method);
