package org.woolyprovision.core.facts;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether a host is a container or a virtual machine, or can run them. The first sign that it shows decides. */
final class Virtualization {
    private static final String GUEST = "guest";
    private static final String HOST = "host";

    /** @param regex for a line of the section */
    private record Sign(String section, String regex, String type, String role) {
        Sign(String section, String regex, String type) {
            this(section, regex, type, GUEST);
        }
    }

    private static final List<Sign> CONTAINERS = List.of(
            new Sign("/proc/1/cgroup", ".*/docker(/|-[0-9a-f]+\\.scope).*", "docker"),
            new Sign("/proc/1/cgroup", ".*(/lxc/|/machine.slice/machine-lxc).*", "lxc"),
            new Sign("/proc/1/cgroup", ".*/system.slice/containerd.service.*", "containerd"),
            new Sign("container", "lxc.*", "lxc"),
            new Sign("container", "podman.*", "podman"),
            new Sign("container", ".+", "container"));

    private static final List<Sign> MACHINES = List.of(
            new Sign("present", "/\\.dockerenv", "docker"),
            new Sign("/proc/xen/capabilities", ".*control_d.*", "xen", HOST),
            new Sign("present", "/proc/xen", "xen"),
            new Sign(Hardware.DMI + "product_name", "KVM|KVM Server|Bochs|AHV|CloudStack KVM Hypervisor", "kvm"),
            new Sign(Hardware.DMI + "sys_vendor", "oVirt", "oVirt"),
            new Sign(Hardware.DMI + "product_family", "RHV", "RHV"),
            new Sign(Hardware.DMI + "product_name", "RHEV Hypervisor", "RHEV"),
            new Sign(Hardware.DMI + "product_name", "VMware.*", "VMware"),
            new Sign(Hardware.DMI + "product_name", "OpenStack (Compute|Nova)", "openstack"),
            new Sign(Hardware.DMI + "bios_vendor", "Xen", "xen"),
            new Sign(Hardware.DMI + "bios_vendor", "innotek GmbH", "virtualbox"),
            new Sign(Hardware.DMI + "bios_vendor", "Amazon EC2|DigitalOcean|Hetzner|Linode", "kvm"),
            new Sign(Hardware.DMI + "sys_vendor", "QEMU|Amazon EC2|DigitalOcean|Google|Scaleway|Nutanix", "kvm"),
            new Sign(Hardware.DMI + "sys_vendor", "KubeVirt", "KubeVirt"),
            new Sign(Hardware.DMI + "sys_vendor", "Microsoft Corporation", "VirtualPC"),
            new Sign(Hardware.DMI + "sys_vendor", "Parallels Software.*", "parallels"),
            new Sign(Hardware.DMI + "sys_vendor", "OpenStack Foundation", "openstack"),
            new Sign("/proc/cpuinfo", "model name.*QEMU Virtual CPU.*", "kvm"),
            new Sign("/proc/modules", "kvm .*", "kvm", HOST),
            new Sign("/proc/modules", "vboxdrv .*", "virtualbox", HOST),
            new Sign("/proc/modules", "virtio .*", "kvm"),
            new Sign("present", "/dev/kvm", "kvm", HOST));

    private Virtualization() {}

    static Map<String, Object> facts(Answers answers) {
        Stream<Sign> named = answers.find("/run/systemd/container").stream()
                .map(name -> new Sign("/run/systemd/container", ".+", name));
        List<Sign> shown = Stream.of(CONTAINERS.stream(), named, MACHINES.stream())
                .flatMap(Function.identity())
                .filter(sign -> answers.text(sign.section())
                        .lines()
                        .anyMatch(Pattern.compile(sign.regex()).asMatchPredicate()))
                .toList();
        Set<String> guest = types(shown, GUEST);
        if (answers.find("/run/systemd/container").isPresent()
                || guest.stream().anyMatch(type -> type.matches("docker|lxc|podman|containerd"))) {
            guest.add("container");
        }
        return Map.of(
                "virtualization_type",
                shown.isEmpty() ? "NA" : shown.get(0).type(),
                "virtualization_role",
                shown.isEmpty() ? "NA" : shown.get(0).role(),
                "virtualization_tech_guest",
                List.copyOf(guest),
                "virtualization_tech_host",
                List.copyOf(types(shown, HOST)));
    }

    private static Set<String> types(List<Sign> signs, String role) {
        return signs.stream()
                .filter(sign -> sign.role().equals(role))
                .map(Sign::type)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
