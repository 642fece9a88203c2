package org.woolyprovision.engine.module;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.zip.ZipFile;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.yaml.SourceText;

/** Finds the modules that come with the program, and those in a site's own jars. */
final class ModuleJars {
    private static final String LIST = "META-INF/services/" + TaskModule.class.getName();

    private ModuleJars() {}

    /** A jar that lists no module may be a library of one that does. */
    static List<TaskModule<?>> modules(List<Path> jars) {
        ClassLoader program = TaskModule.class.getClassLoader();
        ClassLoader loader = jars.isEmpty()
                ? program
                : new URLClassLoader(
                        ModuleRegistry.SITE_LOADER,
                        jars.stream().map(ModuleJars::address).toArray(URL[]::new),
                        program);
        List<TaskModule<?>> modules = new ArrayList<>();
        try {
            ServiceLoader.load(TaskModule.class, loader).forEach(modules::add);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new InputException(
                    "a module cannot be loaded: " + e.getMessage(),
                    "check the class names in its " + LIST + ", and compile it with --release 17");
        }
        if (!jars.isEmpty()
                && modules.stream().noneMatch(module -> module.getClass().getClassLoader() == loader)) {
            throw new InputException("no jar of module_jars has a module", "list each module's class in " + LIST);
        }
        return modules;
    }

    private static URL address(Path jar) {
        InputLog.note(jar);
        try {
            new ZipFile(jar.toFile()).close();
            return jar.toUri().toURL();
        } catch (IOException e) {
            throw new InputException(
                    SourceText.nameOf(jar) + (Files.exists(jar) ? " cannot be read as a jar" : " does not exist"),
                    "build it, or take it out of module_jars");
        }
    }
}
