"""What the headers and the built libraries show to a host, and what they ask of it."""
import re
import tempfile
import unittest

from project import BUILD, PUBLIC_HEADERS, SOURCE, cached, core_headers, run, sim_headers

HEADERS_OF = {"libwold": core_headers(), "libwold_sim": sim_headers(),
              "libwold_io": set(PUBLIC_HEADERS) - core_headers() - sim_headers()}
# Vulkan Memory Allocator sets these once, when the library is loaded.
VMA_CONSTANTS = {"VmaEmptyAllocationCallbacks", "VmaBufferImageUsage::UNKNOWN"}


def declared(headers):
    text = "".join(header.read_text() for header in headers)
    return set(re.findall(r"^WOLD_API[^(;]*?\b(\w+)\(", text, re.MULTILINE))


def symbols(library, *options):
    lines = run("nm", "--portability", *options, BUILD / "lib" / library).splitlines()
    return {line.split()[0].partition("@")[0] for line in lines if line and not line.endswith(":")}


class Symbols(unittest.TestCase):
    def test_shared_libraries_export_their_headers_functions_and_no_more(self):
        for name, headers in HEADERS_OF.items():
            with self.subTest(name):
                self.assertEqual(symbols(f"{name}.so", "--dynamic", "--defined-only"),
                                 declared(headers))

    def test_static_libraries_keep_their_internals_local(self):
        for name, headers in HEADERS_OF.items():
            with self.subTest(name):
                self.assertEqual(symbols(f"{name}.a", "--extern-only", "--defined-only"),
                                 declared(headers))

    def test_libwold_and_libwold_sim_have_no_mutable_global(self):
        table = run("objdump", "--syms", "--demangle", BUILD / "lib/libwold.a",
                    BUILD / "lib/libwold_sim.a")
        objects = re.findall(r"^\w+ .{6}[O ] (\S+)\t0*[1-9a-f]\w* +(?:\.hidden )?(.+)$", table,
                             re.MULTILINE)
        self.assertTrue(any(section.startswith(".rodata") for section, _ in objects))
        # .data.rel.ro is constant once loaded, and DW.ref.* is the C++ unwinder's own pointer.
        writable = {name for section, name in objects
                    if re.match(r"\.t?(bss|data(?!\.rel\.ro))", section)
                    and not name.startswith("DW.ref.")}
        self.assertEqual(writable - VMA_CONSTANTS, set())

    def test_libwold_reads_no_file_or_clock_and_never_exits(self):
        needed = symbols("libwold.so", "--dynamic", "--undefined-only")
        self.assertIn("dlopen", needed)
        forbidden = {"fopen", "fopen64", "open", "open64", "getenv", "time", "clock",
                     "clock_gettime", "gettimeofday", "timespec_get", "rand", "exit"}
        self.assertEqual(needed & forbidden, set())

    def test_libwold_starts_without_a_vulkan_loader(self):
        table = run("objdump", "--private-headers", BUILD / "lib/libwold.so")
        self.assertRegex(table, r"SONAME +libwold\.so\.0\n")
        self.assertNotRegex(table, r"NEEDED +libvulkan")


class Headers(unittest.TestCase):
    def compile_each_alone(self, compiler, *options):
        for header in PUBLIC_HEADERS:
            with self.subTest(header.name):
                # Twice, to try its include guard.
                run(cached(compiler), *options, "-fsyntax-only", "-Werror", "-Wall", "-Wextra",
                    "-Wpedantic", "-Wshadow", "-Wconversion", "-I", SOURCE / "include",
                    "-include", header, "-include", header, "/dev/null")

    def test_as_c(self):
        self.compile_each_alone("CMAKE_C_COMPILER", "-xc", "-std=c11", "-Wstrict-prototypes")

    def test_as_cpp(self):
        self.compile_each_alone("CMAKE_CXX_COMPILER", "-xc++", "-std=c++11")

    def test_growable_structs_end_without_padding(self):
        """A member added there would not change struct_size, and would be read from garbage."""
        text = re.sub(r"/\*.*?\*/", "", "".join(h.read_text() for h in PUBLIC_HEADERS), flags=re.S)
        structs = re.findall(r"size_t struct_size;[^}]*?(\w+)(?:\[\w+\])*;\s*} (\w+);", text)
        self.assertGreater(len(structs), 15)
        with tempfile.NamedTemporaryFile("w", suffix=".c") as source:
            source.write("".join(f"#include <wold/{h.name}>\n" for h in PUBLIC_HEADERS))
            for last, name in structs:
                source.write(f"_Static_assert(sizeof({name}) == offsetof({name}, {last}) + "
                             f'sizeof(({name} *)0)->{last}, "{name} needs a reserved member");\n')
            source.flush()
            run(cached("CMAKE_C_COMPILER"), "-fsyntax-only", "-I", SOURCE / "include", source.name)

    def test_functions_have_c_linkage_in_cpp(self):
        for header in PUBLIC_HEADERS:
            if declared([header]):
                self.assertIn('extern "C" {', header.read_text(), header.name)
