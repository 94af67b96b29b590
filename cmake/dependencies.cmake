# The libraries that thaw links. scripts/lib/packages.sh names their packages.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(libraries REQUIRED expat jansson libpcre2-8 libxxhash libzstd nettle sqlite3
    yaml-0.1 zlib)

# The shared libarchive loads libxml2 and ICU for formats that thaw does not read, which takes longer
# than retracing a stack. From the static one, the linker takes only zip, tar, xz and zstd.
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET libarchive)
find_library(libarchive_static libarchive.a HINTS ${libarchive_LIBRARY_DIRS})
if(libarchive_static AND NOT APPLE)
    set(libarchive_links ${libarchive_static} lzma bz2)
else()
    set(libarchive_links PkgConfig::libarchive)
endif()

add_library(thaw_dependencies INTERFACE)
# By name and not by path, so that -static takes their archives.
target_link_libraries(thaw_dependencies INTERFACE ${libarchive_links} ${libraries_LDFLAGS}
    Threads::Threads m)
target_include_directories(thaw_dependencies SYSTEM INTERFACE ${libarchive_INCLUDE_DIRS}
    ${libraries_INCLUDE_DIRS})
target_compile_definitions(thaw_dependencies INTERFACE PCRE2_CODE_UNIT_WIDTH=8 ZLIB_CONST)
