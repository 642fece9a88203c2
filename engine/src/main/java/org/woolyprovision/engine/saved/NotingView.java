package org.woolyprovision.engine.saved;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.run.ForwardingView;

/** Notes what a module asks about paths. Sizes and times are left out, as is content that it does not ask for. */
record NotingView(HostView real, Notes notes) implements ForwardingView {

    interface Notes {
        void saw(HostPath path, String aspect, String value);
    }

    @Override
    public FileState stat(HostPath path) {
        FileState state = real.stat(path);
        notes.saw(path, "kind", state.kind() + state.linkTarget());
        if (state.exists()) {
            notes.saw(path, "mode", state.mode().toString());
            notes.saw(path, "owner", state.owner().id() + ":" + state.group().id());
        } else {
            // Otherwise the first note of its content would be of what some host has planned to write.
            notes.saw(path, "content", "");
        }
        return state;
    }

    @Override
    public HostPath resolve(HostPath path) {
        HostPath place = real.resolve(path);
        notes.saw(path, "link", Digests.of(List.of(place.text())));
        return place;
    }

    @Override
    public Optional<String> checksum(HostPath path) {
        Optional<String> checksum = real.checksum(path);
        notes.saw(path, "content", checksum.orElse(""));
        return checksum;
    }

    @Override
    public Optional<Content> content(HostPath path) {
        Optional<Content> content = real.content(path);
        notes.saw(path, "content", content.map(Content::sha256).orElse(""));
        return content;
    }
}
