"""What `cmake --install` gives."""

import os
import re
import unittest

from outside import CC, SOURCE, Installed, sh

CONSUMER = SOURCE / "tests/install/consumer/main.c"
WITH_MIME, WITHOUT_MIME = "xn--bcher-kva.example 회의\n", "xn--bcher-kva.example\n"


class Installation(Installed):
    def test_find_package(self):
        self.assertEqual(self.build_consumer(f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DPARTS=encword"), (WITH_MIME,) * 2)

    def test_find_package_needs_no_icu_for_names_and_selectors(self):
        bare = {**os.environ, "PKG_CONFIG_LIBDIR": str(self.folder)}
        printed = self.build_consumer(f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DPARTS=display;selector", env=bare)
        self.assertEqual(printed, (WITHOUT_MIME,) * 2)

    def test_a_project_that_asks_for_an_older_abi_is_refused(self):
        project = self.folder / "older"
        project.mkdir()
        (project / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(older C)\nfind_package(encword 0.1 QUIET)\n"
            'message(STATUS "found=${encword_FOUND} seen=${encword_CONSIDERED_VERSIONS}")\n')
        printed = sh(os.environ["CMAKE"], "-S", project, "-B", project / "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertIn("found=0 seen=0.2", printed)

    def test_pkg_config(self):
        self.assertEqual(sh(self.compile(CC, CONSUMER, ["encword"], "-DWITH_MIME")), WITH_MIME)
        self.assertEqual(sh(self.compile("c++", CONSUMER, ["encword"], "-DWITH_MIME", "-xc++")), WITH_MIME)
        small = self.compile(CC, CONSUMER, ["encword-display", "encword-selector"])
        self.assertEqual(sh(small), WITHOUT_MIME)
        self.assertNotIn("icu", sh("ldd", small))

    def test_an_adapters_module_brings_its_parser(self):
        calls = {
            "libxml2": ("libxml/parser.h", "xmlCheckVersion(LIBXML_VERSION)"),
            "gumbo": ("gumbo.h", 'gumbo_parse("")'),
            "lexbor": ("lexbor/html/html.h", "lxb_html_document_create()"),
        }
        for part, (header, call) in calls.items():
            if part != "lexbor" or os.environ["LEXBOR"] == "ON":
                source = self.folder / "parser.c"
                source.write_text(
                    f"#include <encword/{part}.h>\n#include <{header}>\nint main(void) {{ {call}; return !ew_{part}_tree(); }}\n")
                sh(self.compile(CC, source, [f"encword-{part}"]))

    def test_find_package_gives_pages(self):
        printed = self.build_consumer(f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DPARTS=encword;page")
        self.assertEqual(printed, (WITH_MIME,) * 2)

    def test_a_wholly_static_program(self):
        if not self.is_static:
            self.skipTest("a shared build")
        self.assertEqual(sh(self.compile(CC, CONSUMER, ["encword"], "-DWITH_MIME", "-static")), WITH_MIME)

    def test_every_header_is_installed_and_compiles_alone(self):
        for header in (SOURCE / "include").rglob("*.h"):
            if header.name == "lexbor.h" and os.environ["LEXBOR"] != "ON":
                continue  # that part is not built
            include = f"#include <{header.relative_to(SOURCE / 'include')}>\n"
            for compiler, language, standard in ((CC, "c", "c11"), ("c++", "c++", "c++11")):
                strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-std={standard}", "-fsyntax-only"]
                sh(compiler, *strict, f"-I{self.prefix}/include", "-x", language, "-", input=include)

    def test_symbols(self):
        """Shared libraries export the public functions alone, and archives only names of ours."""
        headers = "".join(path.read_text() for path in (self.prefix / "include/encword").rglob("*.h"))
        public = set(re.findall(r"^EW_API [^;(]*?(\w+)\(", headers, re.M))
        shared = list(self.libdir.glob("*.so"))
        listing = sh("nm", "--defined-only", "-D" if shared else "-g", *(shared or self.libdir.glob("*.a")))
        defined = re.findall(r"^\w+ \w (\w+)$", listing, re.M)
        if shared:
            self.assertCountEqual(defined, public)
        else:
            self.assertLessEqual(public, set(defined))
            self.assertEqual([name for name in defined if not name.startswith("ew_")], [])
        for library in shared:
            self.assertIn(f"[{library.name}.0.2]", sh("readelf", "-d", library))

    def test_the_command_and_its_manual(self):
        self.assertEqual(sh(self.prefix / "bin/enc-word", "decode", "=?utf-8?Q?a?="), "a\n")
        page = sh("groff", "-man", "-Tutf8", "-P-cbou", "-ww", self.prefix / "share/man/man1/enc-word.1")
        self.assertIn("$ enc-word encode --field Subject 'Café opening hours'", page)
        self.assertIn("--profile lookup|url|strict|register", page)

    def test_completions(self):
        bash = self.prefix / "share/bash-completion/completions/enc-word"
        zsh = next(self.prefix.rglob("_enc-word"))
        in_bash = 'source $0; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _enc_word "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
        in_zsh = 'compadd() { shift; echo ${(M)@:#$PREFIX*} }; _files() { echo }; words=("$@") CURRENT=$# PREFIX=$@[-1]; () { source $1 } $0'
        for line, expected in {"se": "selector select", "punycode ": "encode decode", "encode --enc": "--encoding",
                               "idna to-ascii --profile ": "lookup url strict register", "headers decode ": ""}.items():
            words = ["enc-word", *line.split(" ")]
            self.assertEqual(sh("bash", "-c", in_bash, bash, *words), expected + "\n")
            self.assertEqual(sh("zsh", "-fc", in_zsh, zsh, *words), expected + "\n")


unittest.main()
