package org.woolyprovision.engine.host.view;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.woolyprovision.engine.plan.Content;

/** File contents by checksum, for all hosts of a run. They give way when memory is short. */
public final class Contents {
    private static final int LARGEST_COPY = 2 << 20;

    private final Map<String, SoftReference<Content>> known = new ConcurrentHashMap<>();
    private final Map<String, Object> turns = new ConcurrentHashMap<>();

    /** Keeps a copy, since the file on the control machine that it came from may be edited during the run. */
    public void keepWritten(Content content) {
        if (content.size() <= LARGEST_COPY) {
            keep(Content.of(content.bytes()));
        }
    }

    boolean has(String checksum) {
        return Optional.ofNullable(known.get(checksum)).map(SoftReference::get).isPresent();
    }

    void keep(Content content) {
        known.put(content.sha256(), new SoftReference<>(content));
    }

    /** Hosts that want the same content wait for the first. A file that has just changed yields its new content. */
    Content get(String checksum, Supplier<Content> fetch) {
        synchronized (turns.computeIfAbsent(checksum, key -> new Object())) {
            Content content = Optional.ofNullable(known.get(checksum))
                    .map(SoftReference::get)
                    .orElseGet(fetch);
            keep(content);
            return content;
        }
    }
}
