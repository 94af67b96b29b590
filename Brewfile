# What scripts/demo and scripts/test install on macOS. The compiler and git come with Xcode's
# command line tools.
brew "cmake"
brew "pkgconf"

brew "expat"
brew "jansson"
brew "libarchive"
brew "libyaml"
brew "nettle"
brew "pcre2"
brew "sqlite"
brew "xxhash"
brew "zlib"
brew "zstd"

# For the tests. llvm brings llvm-symbolizer, which --symbols runs too.
brew "criterion"
brew "llvm"
brew "xz"
