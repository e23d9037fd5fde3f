//! Kernel machines, neighbours, trees, clusters, components and small networks.
