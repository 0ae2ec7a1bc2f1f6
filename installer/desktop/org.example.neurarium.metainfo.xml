<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- An id must be a reversed domain name. The project has none, so it uses the one reserved for examples. -->
  <id>org.example.neurarium</id>
  <name>Neurarium</name>
  <summary>Neural networks and parallel computing, live</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Neurarium is a tool for teaching neural networks and parallel computing. Draw a letter, and watch a perceptron,
      an ADALINE, a multi-layer net, a CNN or a neural gas learn, with every step's arithmetic on show.
    </p>
    <p>
      In mid-run, switch between one core, vector instructions, threads, an MPI pool and a GPU, which all run the same
      kernel source. Then plot the speed-up.
    </p>
  </description>
  <launchable type="desktop-id">neurarium.desktop</launchable>
  <provides>
    <binary>neurarium</binary>
    <binary>neurarium-cli</binary>
    <mediatype>application/x-neurarium-experiment</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
