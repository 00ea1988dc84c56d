"""What makes the site an app on a home screen: its manifest, its service worker and its offline page."""
