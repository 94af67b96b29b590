# Builds the committed main branch of the checkout that it is tapped from; see docs/install.md.
class Thaw < Formula
  desc "Says what froze an Android app, and on which line"
  license "MIT"
  head "file://#{File.expand_path("..", __dir__)}", using: :git, branch: "main"

  depends_on "cmake" => :build
  depends_on "pkgconf" => :build
  depends_on "expat"
  depends_on "jansson"
  depends_on "libarchive"
  depends_on "libyaml"
  depends_on "nettle"
  depends_on "pcre2"
  depends_on "sqlite"
  depends_on "xxhash"
  depends_on "zlib"
  depends_on "zstd"

  def install
    system "cmake", "-S", ".", "-B", "build", "-DBUILD_TESTING=OFF", *std_cmake_args
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
  end

  test do
    (testpath/"report.txt").write <<~REPORT
      "main" prio=5 tid=1 Sleeping
        at java.lang.Thread.sleep(Native method)
        at com.example.Home.show(Home.kt:7)
    REPORT
    assert_match "Home.show", shell_output("#{bin}/thaw anr report.txt")
  end
end
