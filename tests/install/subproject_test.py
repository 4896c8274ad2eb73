"""encword inside another CMake project, through FetchContent."""

import os
import shutil
import unittest

from outside import SOURCE, Outside, sh


class Subproject(Outside):
    def setUp(self):
        super().setUp()
        repository = self.folder / "repository"
        leave_out = lambda folder, names: [n for n in names if n == ".git" or os.path.exists(f"{folder}/{n}/CMakeCache.txt") or n == "build"]
        shutil.copytree(SOURCE, repository, ignore=leave_out)
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        for command in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Snapshot"]):
            sh("git", *command, cwd=repository)
        self.source = f"-DREPOSITORY={repository.as_uri()}"

    def test_it_builds_only_the_libraries(self):
        self.assertEqual(self.build_consumer(self.source, "-DPARTS=encword"), ("xn--bcher-kva.example 회의\n",) * 2)
        made = [path for path in (self.folder / "build/_deps/encword-build").rglob("*") if path.is_file()]
        self.assertEqual([path for path in made if os.access(path, os.X_OK)], [])
        self.assertIn("libencword-mime.a", [path.name for path in made])

    def test_names_and_selectors_need_no_icu(self):
        bare = {**os.environ, "PKG_CONFIG_LIBDIR": str(self.folder)}
        self.assertEqual(self.build_consumer(self.source, "-DPARTS=display;selector", env=bare), ("xn--bcher-kva.example\n",) * 2)
        self.assertNotIn("unicode/u", sh("ninja", "-C", self.folder / "build", "-t", "deps"))


unittest.main()
