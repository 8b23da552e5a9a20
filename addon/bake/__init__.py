"""Feel as ordinary actions, which play without the add-on."""
