# The language, the warnings and the sanitizers, for every target.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Assertions guard our own mistakes and cost little, so releases keep them.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")

add_compile_definitions(_GNU_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings
    -Wstrict-prototypes -Wmissing-prototypes -Wimplicit-fallthrough
    # Tables leave their last columns out, and SQL statements and help texts run long.
    -Wno-missing-field-initializers -Wno-overlength-strings
    -fstack-protector-strong)

if(THAW_WERROR)
    add_compile_options(-Werror)
endif()

if(THAW_SANITIZE OR THAW_FUZZ)
    set(sanitizers address,undefined)
    if(THAW_SANITIZE STREQUAL thread)
        set(sanitizers thread)
    endif()
    add_compile_options(-fsanitize=${sanitizers} -fno-sanitize-recover=all -O1 -g1
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${sanitizers})
endif()

if(THAW_FUZZ)
    # Tracing each comparison takes half the time, and the seeds hold the words that it would find.
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()

# Inlining across files makes retracing an eighth faster. The objects hold machine code too, so that
# the many test programs link without it.
if(THAW_LTO AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
   AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT THAW_SANITIZE)
    set(uses_lto TRUE)
    # With each file's code kept together, a short run has fewer pages to map.
    add_link_options($<IF:$<BOOL:$<TARGET_PROPERTY:LINKS_WITH_LTO>>,-flto=auto,-fno-lto>
                     -flto-partition=1to1)
endif()

function(optimise_at_link_time program library)
    if(uses_lto)
        target_compile_options(${library} PRIVATE -flto -ffat-lto-objects)
        target_compile_options(${program} PRIVATE -flto)
        # Retracing is many small calls for each line, and gains another tenth from bolder inlining.
        file(GLOB_RECURSE hot_sources ${PROJECT_SOURCE_DIR}/src/r8map/*.c)
        set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS
            "--param=max-inline-insns-auto=60;--param=early-inlining-insns=20;--param=inline-unit-growth=100")
        set_target_properties(${program} PROPERTIES LINKS_WITH_LTO TRUE)
    endif()
endfunction()
