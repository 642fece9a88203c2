package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;

/** How the two kinds of include differ. Unless it says otherwise, each method takes arguments that hold no template. */
sealed interface IncludeTarget {
    /** The argument that names a file of tasks. */
    String fileArgument();

    /** What the include names. */
    YamlNode name(Mapping arguments);

    /** Throws if it is not there. */
    void locate(Mapping arguments, Context context);

    List<Step> steps(Mapping arguments, Context context);

    /** Where the file of tasks most likely lies, if the other arguments hold no template. */
    Path home(Mapping arguments, Context context);

    /** {@code include_tasks}; {@code subfolder} is the part of a role that holds its file. */
    record OfFile(String subfolder) implements IncludeTarget {
        @Override
        public String fileArgument() {
            return "file";
        }

        @Override
        public YamlNode name(Mapping arguments) {
            return arguments.get("file").orElseThrow(() -> arguments.error("the include names no file", "give it one"));
        }

        @Override
        public void locate(Mapping arguments, Context context) {
            find(arguments, context);
        }

        private Path find(Mapping arguments, Context context) {
            return FileSearch.file("file of tasks", name(arguments), context.taskFolders(subfolder, true));
        }

        @Override
        public List<Step> steps(Mapping arguments, Context context) {
            return StepLoader.ofFile(context.entering(find(arguments, context), name(arguments)));
        }

        @Override
        public Path home(Mapping arguments, Context context) {
            return context.taskFolders(subfolder, true).get(0);
        }
    }

    /** {@code include_role}, with its raw {@code vars}. */
    record OfRole(Map<String, Object> variables) implements IncludeTarget {
        @Override
        public String fileArgument() {
            return "tasks_from";
        }

        @Override
        public YamlNode name(Mapping arguments) {
            return RoleUse.reference(arguments);
        }

        @Override
        public void locate(Mapping arguments, Context context) {
            RoleFolder.find(name(arguments), context).file("tasks", arguments.get(fileArgument()));
        }

        @Override
        public List<Step> steps(Mapping arguments, Context context) {
            return RoleLoader.called(new StepKeys(arguments, context.problems()), variables, context, false);
        }

        @Override
        public Path home(Mapping arguments, Context context) {
            return RoleFolder.find(name(arguments), context).folder().resolve("tasks");
        }
    }
}
