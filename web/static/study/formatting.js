// Formats chances and text for the study's panels.

/** @param {number} chance */
export const points = (chance) => Math.round(100 * chance);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
